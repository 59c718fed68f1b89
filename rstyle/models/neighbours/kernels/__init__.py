"""The compiled loops of nearest neighbours."""
