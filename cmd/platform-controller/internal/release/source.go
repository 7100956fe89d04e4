package release

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
)

const (
	headerKey = "authorizationHeader"
	// annotationSource, on a Promise, is a digest of the URL that it came from. A URL may hold credentials.
	annotationSource = "quintet.io/release-source"
)

// Sources completes a release's source with its Secret.
type Sources struct {
	reader       client.Reader
	labelledOnly bool
}

// NewSources takes a reader without a cache, which holds only the metadata of Secrets.
func NewSources(reader client.Reader, config settings.Settings) Sources {
	return Sources{reader: reader, labelledOnly: config.Stores.SelectiveCache}
}

// Resolve returns the source that a reference describes.
func (s Sources) Resolve(ctx context.Context, ref v1alpha1.SourceRef) (Source, error) {
	source := Source{url: ref.URL}
	if ref.SecretRef == nil {
		return source, nil
	}
	key, secret := secretKey(ref.SecretRef), &corev1.Secret{}
	if err := s.reader.Get(ctx, key, secret); apierrors.IsNotFound(err) {
		return source, fmt.Errorf("there is no Secret %q; create it or change spec.sourceRef.secretRef", key)
	} else if err != nil {
		return source, fmt.Errorf("the Secret %q cannot be read: %w", key, err)
	}
	// HTTP ignores the space around a value, and a file's last newline often ends up in a Secret.
	source.authorization = strings.TrimSpace(string(secret.Data[headerKey]))
	switch {
	case s.labelledOnly && secret.Labels["app.kubernetes.io/part-of"] != "kratix":
		return Source{}, fmt.Errorf("selectiveCache hides the Secret %q; label it app.kubernetes.io/part-of=kratix", key)
	case source.authorization == "":
		return Source{}, fmt.Errorf("the Secret %q has no key %q; add it or change spec.sourceRef.secretRef", key, headerKey)
	case strings.ContainsFunc(source.authorization, unicode.IsControl):
		return Source{}, fmt.Errorf("the key %q of the Secret %q is not one line of text; correct it", headerKey, key)
	}
	return source, nil
}

// Diverts reports whether a reference would send a Secret that stored releases use to a server that none of them names.
func (s Sources) Diverts(ctx context.Context, ref v1alpha1.SourceRef) (diverts bool, err error) {
	if ref.SecretRef == nil {
		return false, nil
	}
	var releases v1alpha1.PromiseReleaseList
	if err := s.reader.List(ctx, &releases); err != nil {
		return false, fmt.Errorf("list the other releases: %w", err)
	}
	for i := range releases.Items {
		stored := releases.Items[i].Spec.SourceRef
		if stored.SecretRef == nil || secretKey(stored.SecretRef) != secretKey(ref.SecretRef) {
			continue
		}
		if sameServer(stored.URL, ref.URL) {
			return false, nil
		}
		diverts = true
	}
	return diverts, nil
}

func sameServer(a, b string) bool {
	first, firstErr := url.Parse(a)
	second, secondErr := url.Parse(b)
	return firstErr == nil && secondErr == nil && first.Scheme == second.Scheme && first.Host == second.Host
}

func secretKey(ref *corev1.SecretReference) client.ObjectKey {
	return client.ObjectKey{Namespace: cmp.Or(ref.Namespace, metav1.NamespaceDefault), Name: ref.Name}
}

// sourceDigest leaves out the Secret, since new credentials do not make it another source.
func sourceDigest(release *v1alpha1.PromiseRelease) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(release.Spec.SourceRef.URL)))
}
