# One ink, black, and flat tints of it. A palette with no hue makes `monochrome` true.
signal: "#000000"
midnight: "#000000"
brass: "#b3b3b3"  # 30%
khaki: "#e6e6e6"  # 10%
olive: "#808080"  # 50%
river: "#cccccc"  # 20%
slate: "#333333"  # 80%
