"""The web app and its JSON API. `app.create_app` builds it and `server.run_server` runs it."""
