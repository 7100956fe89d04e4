package workload

import (
	"regexp"
	"strings"
)

var sourceClaimName = regexp.MustCompile(`^amalthea-(.+)-ds-\d+$`)

// SessionOf returns the name of the session that an object would belong to, going by its own name alone.
func SessionOf(kind, name string) string {
	switch kind {
	case "Pod":
		return strings.TrimSuffix(name, PodName(""))
	case "PersistentVolumeClaim":
		if parts := sourceClaimName.FindStringSubmatch(name); parts != nil {
			return parts[1]
		}
	}
	return name
}
