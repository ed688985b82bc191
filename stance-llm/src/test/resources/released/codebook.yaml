instructions: The texts are comments by residents on a plan for bike lanes.
labels:
  favor: Wants the lanes built.
  against:
    polarity: against
    definition: Wants the lanes stopped.
  neutral:
rules:
  - Anger that the lanes are late is favor.
examples:
  - text: "Just build them! #SafeStreets"
    label: favor
  - text: Rails in the road are a hazard.
    target: trams
    label: against
