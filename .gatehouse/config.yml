# Fixtures hold the defects that rules must find.
ignore:
  - fixtures/
