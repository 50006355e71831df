"""What cards, tracks and record sheets share: each is a drawing that is printed at true size."""
