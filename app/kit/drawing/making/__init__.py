"""Make drawings. This loads shapely, so import it only where a map is made."""
