# The platform's defaults, which apply to every group: each gets a tag, and must use IMDSv2.
# Applying this replaces the defaults that you have, and replaces the nodes of each group that it changes.
apiVersion: v1
kind: ConfigMap
metadata:
  name: instance-manager
  namespace: instance-manager
data:
  boundaries: |
    restricted:
      - spec.eks.configuration.metadataOptions
    shared:
      mergeOverride:
        - spec.eks.configuration.tags
  defaults: |
    spec:
      eks:
        configuration:
          metadataOptions:
            httpTokens: required
          tags:
            - {key: cost-center, value: platform}
