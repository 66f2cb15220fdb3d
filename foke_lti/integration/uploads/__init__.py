"""Files that teachers upload: read, previewed, matched to the course, and then added."""
