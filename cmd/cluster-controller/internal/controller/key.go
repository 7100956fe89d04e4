package controller

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/stored"
)

// keyBytes is the longest key that munge takes.
const keyBytes = 1024

func newSeed() []byte {
	seed := make([]byte, sha256.Size)
	_, _ = rand.Read(seed) // It never fails.
	return seed
}

// keyFor returns a secret key that stays the same while its Secret is being refused, so that the retries back off.
func (r *reconciler) keyFor(cluster *stored.Cluster) []byte {
	key, _ := hkdf.Expand(sha256.New, r.seed, string(cluster.UID), keyBytes) // It fails only past 8160 bytes.
	return key
}
