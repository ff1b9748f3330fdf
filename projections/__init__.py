"""What is true: pure folds of the log, and what each seat sees of them."""
