package appconfig

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Hash returns the SHA-256 of some bytes, in hex.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Digest sums up the data of some Secrets and ConfigMaps. Repeats and order make no difference.
func Digest(secrets []*corev1.Secret, configMaps []*corev1.ConfigMap) string {
	hashes := map[string]string{}
	for _, configMap := range configMaps {
		hashes[configMap.Name+"/"+configMap.Namespace+"/ConfigMap"] = Hash(encode(configMap.Data))
	}
	for _, secret := range secrets {
		hashes[secret.Name+"/"+secret.Namespace+"/Secret"] = Hash(encode(secret.Data))
	}
	var joined []byte
	for _, member := range slices.Sorted(maps.Keys(hashes)) {
		joined = append(joined, hashes[member]...)
	}
	return Hash(joined)
}

func encode[T *Config | map[string]string | map[string][]byte](value T) []byte {
	encoded, _ := json.Marshal(value) // These types always encode.
	return encoded
}
