package effects

import (
	"context"
	"fmt"
	"net/http"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/cause"
)

// MakeBuckets makes those that are missing. It never deletes one.
func MakeBuckets(ctx context.Context, wanted provider.Buckets) (made struct{}, err error) {
	server, err := minio.New(wanted.Address, &minio.Options{
		Creds:      credentials.NewStaticV4(wanted.AccessKey, wanted.SecretKey, ""),
		Transport:  inCluster,
		Region:     "us-east-1", // MinIO's default. Naming it saves a request for each bucket.
		MaxRetries: 1,           // The Runner does the retrying.
	})
	if err != nil {
		return made, fmt.Errorf("MinIO's address %q is not valid", wanted.Address)
	}
	for _, name := range wanted.Names {
		exists, err := server.BucketExists(ctx, name)
		if err == nil && !exists {
			err = server.MakeBucket(ctx, name, minio.MakeBucketOptions{})
		}
		// Another app may have asked for the same bucket at the same moment.
		if err != nil && minio.ToErrorResponse(err).Code != minio.BucketAlreadyOwnedByYou {
			return made, fmt.Errorf("bucket %q could not be made in MinIO at %s: %s", name, wanted.Address, cause.Of(err))
		}
	}
	return made, nil
}

// inCluster takes no proxy from the environment, which is for the way out of the cluster.
var inCluster = &http.Transport{DisableKeepAlives: true}
