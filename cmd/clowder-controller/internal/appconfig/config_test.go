package appconfig

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestEveryObjectsKeysAreInByteOrder(t *testing.T) {
	g := NewWithT(t)
	var check func(reflect.Type)
	check = func(of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			check(of.Elem())
		case reflect.Struct:
			var keys []string
			for field := range of.Fields() {
				key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				keys = append(keys, key)
				check(field.Type)
			}
			g.Expect(keys).To(Equal(slices.Sorted(slices.Values(keys))), of.Name())
		default:
		}
	}
	check(reflect.TypeFor[Config]())
}

func TestMembersAreOrderedByNameAndNamespace(t *testing.T) {
	secret := func(name, value string) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "n"}, Data: map[string][]byte{"k": []byte(value)}}
	}
	empty := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "b", Namespace: "n"}, BinaryData: map[string][]byte{"k": {1}}}
	hash := func(text string) string { return Hash([]byte(text)) }

	// "a-b/" sorts before "a/".
	NewWithT(t).Expect(Digest([]*corev1.Secret{secret("a", "1"), secret("a-b", "2"), secret("a", "1")}, []*corev1.ConfigMap{empty})).
		To(Equal(hash(hash(`{"k":"Mg=="}`) + hash(`{"k":"MQ=="}`) + hash("null"))))
}
