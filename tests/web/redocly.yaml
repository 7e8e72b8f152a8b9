extends:
  - recommended-strict
telemetry: "off"
rules:
  info-license: "off"
