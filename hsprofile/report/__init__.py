"""One offline HTML file for a person who reviews the results."""
