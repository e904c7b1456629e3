"""The installable web app, and Web Push to the browsers that ask for it."""
