package effects

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/quintet-io/quintet/internal/cause"
)

// maxBundleBytes leaves room for the rest of a config in its Secret.
const maxBundleBytes = 768 << 10

// DownloadBundle returns the PEM certificates at a URL.
func DownloadBundle(ctx context.Context, address string) (string, error) {
	bundle, err := download(ctx, address)
	if err != nil {
		return "", fmt.Errorf("the CA bundle at db.caBundleURL could not be downloaded: %s", cause.Of(err))
	}
	return bundle, nil
}

func download(ctx context.Context, address string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server answered %d", response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBundleBytes+1))
	bundle := strings.TrimPrefix(string(body), "\uFEFF")
	switch {
	case err != nil:
		return "", err
	case len(body) > maxBundleBytes:
		return "", errors.New("it is larger than 768 KiB")
	case !strings.HasPrefix(strings.TrimSpace(bundle), "-----BEGIN CERTIFICATE-----"):
		return "", errors.New("it does not start with a certificate")
	default:
		return bundle, nil
	}
}
