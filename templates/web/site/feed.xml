{# The articles of the newest issues. It gives their titles and decks, and never their text. #}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
<id>{{ urn(magazine.plain_title, *scope) }}</id>
<title>{{ magazine.plain_title }}{% if scope %}: {{ scope | join(", ") }}{% endif %}</title>
{% if magazine.tagline %}<subtitle>{{ magazine.tagline | striptags }}</subtitle>{% endif %}
{% set days = [day_of(none)] if not issues else [] %}
{% for number in issues %}{% set _ = days.append(day_of(number)) %}{% endfor %}
<updated>{{ days | max }}</updated>
<author><name>{{ magazine.plain_title }}</name></author>
<link rel="self" href="{{ site.url }}feed.xml"/>
<link rel="alternate" type="text/html" href="{{ site.url }}index.html"/>
{% for number in issues %}
{% for entry in atlas.paged(number) %}
<entry>
<id>{{ urn(magazine.plain_title, number.name, entry.file, entry.name) }}</id>
<title>{{ entry.title }}</title>
<updated>{{ day_of(number) }}</updated>
{% for name in entry.authors %}<author><name>{{ name }}</name></author>
{% endfor %}
{% for code in catalogue.games_of(entry) %}<category term="{{ code }}" label="{{ catalogue.games[code] }}"/>
{% endfor %}
<link rel="alternate" type="text/html" href="{{ site.url }}{{ atlas.entry(entry) }}"/>
<summary>{{ entry.deck or say("site-in-issue", issue=number.name) }}</summary>
</entry>
{% endfor %}
{% endfor %}
</feed>
