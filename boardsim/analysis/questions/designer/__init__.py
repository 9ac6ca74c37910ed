"""The designer's questions, which every game has. Their files are beside their code."""
