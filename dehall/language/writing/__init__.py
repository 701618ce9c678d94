"""What English says of the writing in a picture. It works on the characters, before the grammar does."""
