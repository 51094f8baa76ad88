"""What Pig and Tongue share: a signal that is made with the face, and held."""
