// Package stored decodes sessions as the API server holds them. The schema admits values that Go's types refuse, or
// take for ever to parse, and one such value would fail the list that every session is watched through.
package stored

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// Session is a session, less any value that could not be decoded.
type Session struct {
	v1alpha1.AmaltheaSession

	// Unreadable lists the paths of the values that were left out of the spec.
	Unreadable []string `json:"-"`
}

// SessionList is a list of sessions.
type SessionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []Session `json:"items"`
}

// AddToScheme registers these types in place of the API's.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypeWithName(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind), &Session{})
	scheme.AddKnownTypeWithName(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind+"List"), &SessionList{})
	metav1.AddToGroupVersion(scheme, v1alpha1.GroupVersion)
	return nil
}

// DeepCopyObject implements runtime.Object. Unreadable is shared, since it is never changed.
func (s *Session) DeepCopyObject() runtime.Object {
	return &Session{AmaltheaSession: *s.DeepCopy(), Unreadable: s.Unreadable}
}

// DeepCopyObject implements runtime.Object.
func (l *SessionList) DeepCopyObject() runtime.Object {
	list := &SessionList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for i := range l.Items {
		list.Items = append(list.Items, Session{AmaltheaSession: *l.Items[i].DeepCopy(), Unreadable: l.Items[i].Unreadable})
	}
	return list
}
