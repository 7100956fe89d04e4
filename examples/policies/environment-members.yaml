# An app gets its environment's credentials. This admits an app or a ref only to the environment that its namespace
# names in the label example.com/environment. Those that have joined already stay.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: environment-members
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [cloud.redhat.com]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [clowdapps, clowdapprefs]
  matchConditions:
    - name: joins
      expression: oldObject == null || object.?spec.?envName != oldObject.?spec.?envName
  validations:
    - expression: >-
        has(namespaceObject.metadata.labels) && 'example.com/environment' in namespaceObject.metadata.labels &&
        namespaceObject.metadata.labels['example.com/environment'] == object.spec.envName
      message: spec.envName must be the value of the namespace's label example.com/environment
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: environment-members
spec:
  policyName: environment-members
  validationActions: [Deny]
