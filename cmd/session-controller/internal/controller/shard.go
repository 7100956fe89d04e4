package controller

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/stored"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/workload"
	"github.com/quintet-io/quintet/internal/shard"
)

// NewShard returns a share of the sessions, which has them all until it is given a selector.
func NewShard() *shard.Shard {
	return &shard.Shard{
		Owner:        &stored.Session{},
		OwnerLabel:   v1alpha1.LabelInstance,
		OwnerOfEvent: func(subject corev1.ObjectReference) string { return workload.SessionOf(subject.Kind, subject.Name) },
	}
}
