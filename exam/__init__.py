"""Exams with seeded numbers. The questions are in exercises/, which a handout leaves out."""
