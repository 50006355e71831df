signal: "#1f6b4a"
