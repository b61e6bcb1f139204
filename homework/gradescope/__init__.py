"""The autograder for Gradescope: the archive, and what runs inside it."""
