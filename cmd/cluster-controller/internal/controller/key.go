package controller

import (
	"crypto/rand"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// keyBytes is the longest key that munge takes.
const keyBytes = 1024

// keys holds a cluster's new key until its Secret exists, so that a Secret that is refused is retried with backoff.
type keys struct{ byCluster sync.Map }

type pendingKey struct {
	cluster types.UID
	key     []byte
}

func (k *keys) of(cluster client.Object) []byte {
	name := client.ObjectKeyFromObject(cluster)
	if known, ok := k.byCluster.Load(name); ok && known.(pendingKey).cluster == cluster.GetUID() {
		return known.(pendingKey).key
	}
	key := make([]byte, keyBytes)
	_, _ = rand.Read(key) // It never fails.
	k.byCluster.Store(name, pendingKey{cluster.GetUID(), key})
	return key
}

func (k *keys) forget(cluster types.NamespacedName) { k.byCluster.Delete(cluster) }
