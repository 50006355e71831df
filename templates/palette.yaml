# The theme's inks. Stylesheets use var(--name), and templates palette.name.
# On the press an ink has exactly its cmyk; one that states none goes through the printer's profile.
ink: "#000000"
paper: "#ffffff"
signal: {rgb: "#b8281c", cmyk: [0, 94, 90, 22]}  # nameplate, subheads, drop caps
midnight: {rgb: "#18303c", cmyk: [65, 0, 0, 88]}  # heads and dark grounds; two plates register
brass: {rgb: "#e2ac3f", cmyk: [10, 34, 85, 0]}  # the accent on midnight
khaki: {rgb: "#f2ebd9", cmyk: [5, 6, 17, 0]}  # pale grounds
olive: {rgb: "#7d8b55", cmyk: [50, 26, 74, 20]}
river: {rgb: "#7fb0c4", cmyk: [52, 16, 16, 5]}
slate: {rgb: "#5c6468", cmyk: [0, 0, 0, 75]}  # small text and fine rules, so black ink alone
