"""What every package needs: messages, bundled files, font faces, writing files, processes."""
