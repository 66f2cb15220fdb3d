"""How long the map's and the review's pages and jobs take in a large course."""
