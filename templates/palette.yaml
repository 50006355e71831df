# The theme's inks. Stylesheets use var(--name), and templates palette.name.
ink: "#000000"
paper: "#ffffff"
signal: "#b8281c"  # departments, drop caps, folios
midnight: "#18303c"  # reversed grounds and subheads
brass: "#e2ac3f"  # the accent on midnight
khaki: "#f2ebd9"  # tints
olive: "#7d8b55"
river: "#7fb0c4"
slate: "#5c6468"  # secondary text and rules
