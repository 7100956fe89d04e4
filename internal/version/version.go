// Package version names the release. It imports nothing, so that small in-pod programs can use it.
package version

// Version is the release, and the tag of its images. The Makefile reads it from here.
const Version = "0.1.0"

// Image returns the name under which `make images` builds one of our images.
func Image(name string) string {
	return "localhost/quintet/" + name + ":" + Version
}
