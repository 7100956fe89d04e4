package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/random"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

const password = "not-a-real-password"

var loggedIn = remote.WithAuth(&authn.Basic{Username: "team", Password: password})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve returns the address of a registry that wants a password, and saves a login to it as "docker login" does.
func serve(t *testing.T, savedPassword string) string {
	t.Helper()
	inner := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		inner.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	host, dir := server.Listener.Addr().String(), t.TempDir()
	login := base64.StdEncoding.EncodeToString([]byte("team:" + savedPassword))
	must(t, os.WriteFile(filepath.Join(dir, "config.json"), fmt.Appendf(nil, `{"auths":{%q:{"auth":%q}}}`, host, login), 0o600))
	t.Setenv("DOCKER_CONFIG", dir)
	return host
}

func writeImage(t *testing.T, reference, arch string) (file string, id v1.Hash) {
	t.Helper()
	image, err := random.Image(64, 1)
	must(t, err)
	config, err := image.ConfigFile()
	must(t, err)
	config.OS, config.Architecture = "linux", arch
	image, err = mutate.ConfigFile(image, config)
	must(t, err)
	file = filepath.Join(t.TempDir(), "image.tar")
	must(t, tarball.WriteToFile(file, tag(t, reference), image))
	id, err = image.ConfigName()
	must(t, err)
	return file, id
}

func writeChart(t *testing.T, appVersion string) string {
	t.Helper()
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	description := "{name: one, version: 9.9.9, appVersion: " + appVersion + "}"
	must(t, archive.AddFS(fstest.MapFS{"one/Chart.yaml": {Data: []byte(description)}}))
	must(t, archive.Close())
	must(t, zipped.Close())
	file := filepath.Join(t.TempDir(), "one.tgz")
	must(t, os.WriteFile(file, packed.Bytes(), 0o600))
	return file
}

func tag(t *testing.T, reference string) name.Tag {
	t.Helper()
	parsed, err := name.NewTag(reference)
	must(t, err)
	return parsed
}

func TestEachNodePullsItsOwnArchitecture(t *testing.T) {
	host := serve(t, password)
	amd64, amd64ID := writeImage(t, localPrefix+"both:1.2.3", "amd64")
	arm64, arm64ID := writeImage(t, localPrefix+"both:1.2.3", "arm64")
	alone, aloneID := writeImage(t, localPrefix+"alone:1.2.3", "arm64")
	var out bytes.Buffer
	must(t, run(host+"/team/", []string{amd64, alone, arm64}, &out))

	for _, test := range []struct {
		name, arch string
		id         v1.Hash
		index      bool
	}{{"both", "amd64", amd64ID, true}, {"both", "arm64", arm64ID, true}, {"alone", "arm64", aloneID, false}} {
		reference := host + "/team/" + test.name + ":1.2.3"
		pulled, err := remote.Get(tag(t, reference), loggedIn, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: test.arch}))
		must(t, err)
		image, err := pulled.Image()
		must(t, err)
		must(t, validate.Image(image))
		if id, _ := image.ConfigName(); id != test.id || pulled.MediaType.IsIndex() != test.index {
			t.Errorf("%s on %s: got image %s in a %s, want %s", test.name, test.arch, id, pulled.MediaType, test.id)
		}
		if line := reference + "@" + pulled.Digest.String() + "\n"; !strings.Contains(out.String(), line) {
			t.Errorf("got output %q, want it to have %q", &out, line)
		}
	}
}

func TestHelmPullsAChartThatNamesThePushedImages(t *testing.T) {
	programs, err := exec.CommandContext(t.Context(), "../../fetch", "helm").Output()
	must(t, err)
	dir, host := t.TempDir(), serve(t, password)
	helm := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), strings.TrimSpace(string(programs))+"/helm", args...)
		cmd.Env = append(os.Environ(), "HELM_CONFIG_HOME="+dir, "HELM_CACHE_HOME="+dir)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	helm("package", "../../../deploy/session-controller", "--version=1.2.3", "--app-version=1.2.3", "--destination", dir)
	image, _ := writeImage(t, localPrefix+"session-controller:1.2.3", "amd64")
	var out bytes.Buffer
	must(t, run(host+"/team", []string{filepath.Join(dir, "session-controller-1.2.3.tgz"), image}, &out))

	rendered := helm("template", "--plain-http", "oci://"+host+"/team/charts/session-controller")
	if want := host + "/team/session-controller:1.2.3"; !strings.Contains(rendered, want) {
		t.Errorf("the chart does not name %s:\n%s", want, rendered)
	}
	if _, missing, _ := strings.Cut(out.String(), "Not pushed: "); !strings.HasPrefix(missing, host+"/team/session-sidecars:1.2.3") {
		t.Errorf("got output %q, want it to miss the sidecars' image alone", &out)
	}
}

func TestRefusals(t *testing.T) {
	image, _ := writeImage(t, localPrefix+"one:1.2.3", "amd64")
	foreign, _ := writeImage(t, "localhost/other/one:1.2.3", "amd64")
	stale, _ := writeImage(t, localPrefix+"slurm-toolkit:0.1.0", "amd64")
	broken := filepath.Join(t.TempDir(), "broken.tgz")
	must(t, os.WriteFile(broken, []byte("not an archive"), 0o600))
	for _, test := range []struct {
		name, registry, password string
		files                    []string
		want                     string
	}{
		// These have no files, so nothing could be sent even if the name passed.
		{"no registry", "", password, nil, "is not a host and a path"},
		{"no host", "team", password, nil, "is not a host and a path"},
		{"a URL", "http://HOST/team", password, nil, "is not a host and a path"},
		{"no files", "HOST", password, nil, "no image or chart"},
		{"another kind of file", "HOST", password, []string{image, "notes.txt"}, "notes.txt is neither"},
		{"a broken chart", "HOST", password, []string{image, broken}, broken + ": gzip"},
		{"an image twice", "HOST", password, []string{image, image}, "a second image of one:1.2.3 for linux/amd64"},
		{"someone else's image", "HOST", password, []string{foreign}, "starts with " + localPrefix},
		{
			"an image of another version", "HOST", password,
			[]string{image, writeChart(t, "1.2.3"), stale},
			"slurm-toolkit:0.1.0 is not of the charts' version, 1.2.3: run `make slurm-images` again",
		},
		{"a wrong password", "HOST", "wrong", []string{image}, "401 Unauthorized"},
	} {
		t.Run(test.name, func(t *testing.T) {
			host := serve(t, test.password)
			err := run(strings.Replace(test.registry, "HOST", host, 1), test.files, io.Discard)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
			if _, err := remote.Head(tag(t, host+"/one:1.2.3"), loggedIn); err == nil {
				t.Error("an image was pushed all the same")
			}
		})
	}
}
