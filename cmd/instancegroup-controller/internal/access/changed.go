package access

import (
	"bytes"
	"cmp"

	corev1 "k8s.io/api/core/v1"
)

// Changed returns a test of whether a change of aws-auth concerns a role. Either copy may be nil.
func Changed(before, after *corev1.ConfigMap) func(roleARN string) bool {
	old, oldErr := parseAuth(cmp.Or(before, &corev1.ConfigMap{}))
	current, err := parseAuth(cmp.Or(after, &corev1.ConfigMap{}))
	return func(roleARN string) bool {
		arn := withoutPath(roleARN)
		return oldErr != nil || err != nil || !bytes.Equal(old.roles.entryOf(arn), current.roles.entryOf(arn))
	}
}

func (r mapRoles) entryOf(arn string) []byte {
	if i := r.find(arn); i >= 0 {
		return r.entries[i].whole
	}
	return nil
}
