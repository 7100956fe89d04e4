package rig

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/md5" //nolint:gosec // It is how S3 names content.
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/minio/minio-go/v7"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

const fleetBucket = "fleet"

// works each have a group of files for Git and another for S3. An edit changes one file and renames another.
type works struct{ series }

func newWorks(r *Rig) Workload {
	return works{series{r, "works", workManifest, Conditions("Ready")}}
}

// stores names each store's Destination, and the directory of the group that goes there.
var stores = []string{"git", "s3"}

func filesAt(revision int) map[string]string {
	return map[string]string{
		"app.yaml": fmt.Sprintf("revision: %d\n", revision),
		"only-" + strconv.Itoa(revision) + ".yaml": "{}\n",
	}
}

func workManifest(name string, revision int) string {
	var manifest strings.Builder
	fmt.Fprintf(&manifest, `
apiVersion: platform.kratix.io/v1alpha1
kind: Work
metadata: {name: %[1]s, labels: {kratix.io/pipeline-name: hand}}
spec:
  promiseName: manual
  resourceName: %[1]s
  workloadGroups:`, name)
	for _, store := range stores {
		fmt.Fprintf(&manifest, `
    - id: %q
      directory: %[2]s
      destinationSelectors: [{source: promise, matchLabels: {store: %[2]s}}]
      workloads:`, digest(store), store)
		files := filesAt(revision)
		for _, path := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(&manifest, "\n        - {filepath: %s, content: %q}", path, pack(files[path]))
		}
	}
	return manifest.String()
}

func digest(content string) string {
	return fmt.Sprintf("%x", md5.Sum([]byte(content))) //nolint:gosec // It is how S3 names content.
}

func pack(content string) string {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	_, _ = compressor.Write([]byte(content)) // A buffer cannot fail.
	_ = compressor.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func (w works) SetUp(ctx context.Context) error {
	examples, err := testbed.ReadManifests("examples/platform/store.yaml")
	if err != nil {
		return err
	}
	s3 := w.rig.S3
	err = errors.Join(
		w.series.SetUp(ctx),
		w.rig.Git.Point(examples),
		w.apply(ctx, examples...),
		s3.Client.MakeBucket(ctx, fleetBucket, minio.MakeBucketOptions{}),
		w.apply(ctx,
			w.parse(fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: s3},
  stringData: {accessKeyID: %q, secretAccessKey: %q}}`, servers.MinIOUser, s3.Password())),
			w.parse(fmt.Sprintf(`{apiVersion: platform.kratix.io/v1alpha1, kind: BucketStateStore, metadata: {name: fleet},
  spec: {endpoint: %q, insecure: true, bucketName: %s, secretRef: {namespace: %s, name: s3}}}`,
				s3.Address(), fleetBucket, w.namespace))),
	)
	if err != nil {
		return err
	}
	const destination = `{apiVersion: platform.kratix.io/v1alpha1, kind: Destination,
  metadata: {name: %[1]s, labels: {store: %[1]s}},
  spec: {path: %[1]s, strictMatchLabels: true, stateStoreRef: {kind: %[2]s, name: fleet}}}`
	return errors.Join(
		w.establish(ctx, w.parse(fmt.Sprintf(destination, "git", "GitStateStore")), w.ready),
		w.establish(ctx, w.parse(fmt.Sprintf(destination, "s3", "BucketStateStore")), w.ready),
	)
}

func (w works) Expected(n, revision int) map[string]string {
	expected := map[string]string{}
	for _, store := range stores {
		group := digest(store)[:5]
		expected[fmt.Sprintf("WorkPlacement %s.%s-%s", Name(n), store, group)] = ""
		for path, content := range filesAt(revision) {
			expected[fmt.Sprintf("File %s/resources/%s/manual/%s/hand/%s/%s", store, w.namespace, Name(n), group, path)] = digest(content)
		}
	}
	return expected
}

func (w works) Inventory(ctx context.Context) (Inventory, error) {
	inventory := Inventory{}
	var placements platformv1.WorkPlacementList
	if err := w.rig.Client.List(ctx, &placements, client.InNamespace(w.namespace)); err != nil {
		return nil, err
	}
	for _, placement := range placements.Items {
		inventory["WorkPlacement "+placement.Name] = Thing{Identity: string(placement.UID)}
	}
	add := func(path, digest string) {
		file := Thing{State: digest}
		if !strings.Contains(path, "/only-") {
			file.Identity = present
		}
		inventory["File "+path] = file
	}
	files, err := w.rig.Git.Repository.Files("main")
	for path, content := range files {
		add(path, digest(content))
	}
	for object := range w.rig.S3.Client.ListObjectsIter(ctx, fleetBucket, minio.ListObjectsOptions{Recursive: true}) {
		err = errors.Join(err, object.Err)
		add(object.Key, object.ETag)
	}
	return inventory, err
}
