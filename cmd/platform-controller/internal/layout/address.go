package layout

import (
	"regexp"
	"strings"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// gitURL matches each form of a Git URL, and captures its scheme, host, port and path.
var gitURL = regexp.MustCompile(`^(?:(\w+)://)?(?:[^@/]*@)?(\[[^]]*]|[^:/]*)(:\d+/)?[:/]*(.*?)(?:\.git)?/*$`)

// GitAddress identifies a branch, in such a way that a repository's HTTPS and SSH URLs come out the same. Otherwise a
// move from one to the other would remove the files that it had just written.
func GitAddress(spec v1alpha1.GitStateStoreSpec) string {
	parts := gitURL.FindStringSubmatch(spec.URL)
	if parts == nil {
		return spec.URL
	}
	scheme, host, port, repository := parts[1], parts[2], parts[3], parts[4]
	if scheme == "ssh" || port == ":443/" {
		port = ""
	}
	return strings.Join([]string{"git", strings.ToLower(host) + port, repository, spec.Branch}, " ")
}

// BucketAddress identifies a bucket.
func BucketAddress(spec v1alpha1.BucketStateStoreSpec) string {
	return strings.Join([]string{"s3", strings.ToLower(spec.Endpoint), spec.BucketName}, " ")
}
