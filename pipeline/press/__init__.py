"""Stage 5: pastes painted fragments where the flatplan says, and writes each edition's PDF."""
