// Package defaults applies the platform's defaults to a group, within the boundaries that the platform has set.
package defaults

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	kjson "k8s.io/apimachinery/pkg/util/json"
	sjson "sigs.k8s.io/json"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/yamldoc"
	"github.com/quintet-io/quintet/internal/lenient"
)

// ConfigMapName names the ConfigMap that holds the defaults.
const ConfigMapName = "instance-manager"

// maxEntries bounds the conditionals and each list of paths, since every pass goes through them.
const maxEntries = 256

// Platform is the content of the ConfigMap. It never changes, so passes can share it.
type Platform struct {
	boundaries   []boundary
	defaults     object
	conditionals []conditional
}

// object is a group, or part of one, as JSON.
type object = map[string]any

type conditional struct {
	selector labels.Selector
	defaults object
}

// partial is the shape of a set of defaults.
type partial struct {
	Spec v1alpha1.InstanceGroupSpec `json:"spec"`
}

// Parse reads the ConfigMap, which may be nil. An error names the key at fault.
func Parse(config *corev1.ConfigMap) (*Platform, error) {
	platform := &Platform{}
	if config == nil {
		return platform, nil
	}
	for _, key := range []struct {
		name string
		read func(data []byte) error
	}{
		{"boundaries", platform.readBoundaries},
		{"defaults", platform.readDefaults},
		{"conditionals", platform.readConditionals},
	} {
		document, err := yamldoc.Parse(config.Data[key.name])
		if err == nil {
			err = key.read(document.JSON)
		}
		if err != nil {
			return nil, fmt.Errorf("the key %s of the ConfigMap %s/%s is not valid: %.1000w",
				key.name, config.Namespace, config.Name, err)
		}
	}
	return platform, nil
}

// Digest changes whenever the ConfigMap's data does, and is empty without a ConfigMap.
func Digest(config *corev1.ConfigMap) string {
	if config == nil {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", config.Data))
	return fmt.Sprintf("%x", sum[:16])
}

func (p *Platform) readDefaults(data []byte) (err error) {
	p.defaults, err = parseDefaults(data)
	return err
}

func (p *Platform) readConditionals(data []byte) error {
	var entries []json.RawMessage
	if err := decode(data, &entries); err != nil {
		return err
	}
	if len(entries) > maxEntries {
		return fmt.Errorf("it has %d entries, and the limit is %d", len(entries), maxEntries)
	}
	for i, entry := range entries {
		parsed, err := parseConditional(entry)
		if err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		}
		p.conditionals = append(p.conditionals, parsed)
	}
	return nil
}

func parseConditional(data []byte) (parsed conditional, err error) {
	var given struct {
		AnnotationSelector string          `json:"annotationSelector"`
		Defaults           json.RawMessage `json:"defaults"`
	}
	if err := decode(data, &given); err != nil {
		return parsed, err
	}
	if parsed.selector, err = labels.Parse(given.AnnotationSelector); err != nil {
		return parsed, fmt.Errorf("annotationSelector: %w", err)
	}
	if given.Defaults != nil {
		parsed.defaults, err = parseDefaults(given.Defaults)
	}
	return parsed, err
}

func parseDefaults(data []byte) (defaults object, err error) {
	err = kjson.Unmarshal(data, &defaults)
	spec, present := defaults["spec"]
	if _, isMap := spec.(object); err != nil || spec != nil && !isMap || len(defaults) > 0 && !present {
		return nil, errors.New("the defaults must be a map that starts at spec")
	}
	_, unreadable, err := lenient.Decode[partial](data)
	if len(unreadable) > 0 {
		return nil, fmt.Errorf("the value of %s has the wrong type", strings.Join(unreadable, ", "))
	}
	return defaults, err
}

// decode refuses unknown keys: a misspelt one would lift a restriction, or make a conditional match every group.
func decode[T any](data []byte, into *T) error {
	unknown, err := sjson.UnmarshalStrict(data, into, sjson.DisallowUnknownFields)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := map[reflect.Kind]string{reflect.Slice: "list", reflect.Struct: "map", reflect.String: "string"}
		return fmt.Errorf("a %s is needed%s", wanted[mismatch.Type.Kind()], strings.TrimSuffix(" at "+mismatch.Field, " at "))
	}
	if len(unknown) > 0 {
		return unknown[0]
	}
	return err
}
