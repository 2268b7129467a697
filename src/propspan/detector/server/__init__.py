"""`propspan serve`: a local page and a JSON API for the detector.

The server remembers nothing but its models. A request brings its articles and takes their results
away, and the page sends those back to have them written as a report or a download. Requests are
answered on threads of their own, while a single worker reads files and runs the model.
"""
