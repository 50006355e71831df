title: Hexside
tagline: The quarterly of maps, odds and old campaigns
price: Free sample

masthead:
  Editor: The Adjutant
  Contributors: [Vedette, Old Sapper, Leadsman, The Quartermaster]
  Art and maps: The Drawing Office
  text: |
    *Hexside* is the sample magazine of Hexpress. The history in it is real, but its games are
    invented, its bylines are pen names and its advertisements sell nothing.

    Every page is made up from the plain text in the `issues` folder. Words and pictures may be
    reused under the same license as the program.

hyphenation: [Dahl-bergh, Lange-land, Lol-land, Ros-kilde, Fred-eriks-odde, Co-pen-ha-gen, Wran-gel]
