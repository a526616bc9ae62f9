"""The full-screen app. It shows views and sends requests; it holds no rule."""
