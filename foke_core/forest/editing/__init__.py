"""A course's map as its teacher changes it, and as it follows the material."""
