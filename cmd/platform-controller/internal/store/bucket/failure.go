package bucket

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/minio/minio-go/v7"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// explain says why a call failed, and whether a call about any other object would fail too. It gives the server's
// code and not its message, which can hold a request's id or an access key.
func explain(err error) (why string, general bool) {
	answer, answered := errors.AsType[minio.ErrorResponse](err)
	switch {
	case !answered:
		return store.Explain(err), true
	case answer.Code == minio.NoSuchBucket:
		return "it does not exist; create it or change spec.bucketName", true
	case answer.Code == minio.InvalidAccessKeyID, answer.Code == minio.SignatureDoesNotMatch:
		return "the credentials were refused; check accessKeyID and secretAccessKey in the Secret", true
	case answer.StatusCode >= http.StatusInternalServerError, answer.StatusCode == http.StatusTooManyRequests:
		return fmt.Sprintf("the server answered %d %s", answer.StatusCode, http.StatusText(answer.StatusCode)), true
	}
	return fmt.Sprintf("the server answered %d %.64q", answer.StatusCode, answer.Code), false
}

func unlessMissing(err error) error {
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil
	}
	return err
}
