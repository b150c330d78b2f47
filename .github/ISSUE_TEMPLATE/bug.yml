name: Bug report
description: Something crashes, looks wrong, gives a wrong number or is slow.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: What you did, what you saw, and what you expected.
    validations:
      required: true
  - type: textarea
    id: scene
    attributes:
      label: The scene
      description: >-
        A built-in scene's name, a scene file's text, or a screenshot taken with F12, which carries its scene.
  - type: textarea
    id: check
    attributes:
      label: The output of `wavetank check`
      description: >-
        Run `wavetank check` in a terminal, and paste all of it, even if it stops part way. It tests your graphics
        device, and shows no file names. If you cannot run it, say why.
      render: text
    validations:
      required: true
