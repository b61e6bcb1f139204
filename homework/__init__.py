"""The tool behind the exercises. Its manual is homework.md, teaching.md and marking.md in doc/."""
