"""The compiled inner loops of the support vector machines. They see arrays only."""
