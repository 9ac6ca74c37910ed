"""The games that come with boardsim, one package each."""
