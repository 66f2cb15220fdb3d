"""The pages on which an institution's admin looks after its LMS registrations."""
