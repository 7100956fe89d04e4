package definition

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// API is the kind of a Promise's requests, at the version that the controller works with.
type API struct {
	schema.GroupVersionKind
	Plural string
}

// Resource returns the API's resource.
func (a API) Resource() schema.GroupVersionResource {
	return a.GroupVersion().WithResource(a.Plural)
}

// APIOf returns the API of a CRD at its storage version, or else at the first that it serves. Without one the version
// is empty.
func APIOf(crd *apiextensionsv1.CustomResourceDefinition) API {
	api := API{Plural: crd.Spec.Names.Plural}
	api.Group, api.Kind = crd.Spec.Group, crd.Spec.Names.Kind
	for _, version := range crd.Spec.Versions {
		if version.Served && (version.Storage || api.Version == "") {
			api.Version = version.Name
		}
	}
	return api
}

// Claim returns an error unless an existing CRD is that Promise's. Deleting a Promise deletes its CRD with every
// object of the kind, so no other is ever taken.
func Claim(promise string, live *apiextensionsv1.CustomResourceDefinition) error {
	switch owner := live.Labels[v1alpha1.LabelPromiseName]; owner {
	case promise:
		return nil
	case "":
		return fmt.Errorf("the CRD %q exists and belongs to no Promise; choose another name, or label it %s=%s to hand it over",
			live.Name, v1alpha1.LabelPromiseName, promise)
	default:
		return fmt.Errorf("the CRD %q belongs to the Promise %q; choose another group or plural", live.Name, owner)
	}
}

// Merge returns a copy of the live CRD with the definition's versions, conversion and labels.
func (d *Definition) Merge(live *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.CustomResourceDefinition {
	merged, wanted := live.DeepCopy(), d.CRD.DeepCopy()
	merged.Labels = labels.Merge(live.Labels, wanted.Labels)
	merged.Spec.Versions, merged.Spec.Conversion = wanted.Spec.Versions, wanted.Spec.Conversion
	// Another controller usually injects the bundle.
	if hook, old := conversionHook(merged), conversionHook(live); hook != nil && old != nil && hook.CABundle == nil {
		hook.CABundle = old.CABundle
	}
	return merged
}

func conversionHook(crd *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.WebhookClientConfig {
	if conversion := crd.Spec.Conversion; conversion != nil && conversion.Webhook != nil {
		return conversion.Webhook.ClientConfig
	}
	return nil
}

func generateCRD(promise string, api *runtime.RawExtension) (*apiextensionsv1.CustomResourceDefinition, error) {
	var members map[string]json.RawMessage
	if api == nil || json.Unmarshal(api.Raw, &members) != nil || len(members) == 0 {
		return nil, nil
	}
	var given apiextensionsv1.CustomResourceDefinition
	// Unlike the decoders of Kubernetes, this one takes a field's name in any letter case, as published Promises need.
	if err := json.Unmarshal(api.Raw, &given); err != nil {
		return nil, err
	}
	if err := checkCRD(&given); err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{
		TypeMeta: given.TypeMeta,
		ObjectMeta: metav1.ObjectMeta{
			Name:        given.Name,
			Labels:      labels.Merge(given.Labels, labels.Set{v1alpha1.LabelPromiseName: promise}),
			Annotations: maps.Clone(given.Annotations),
		},
		Spec: given.Spec,
	}
	for i := range crd.Spec.Versions {
		completeVersion(&crd.Spec.Versions[i], crd.Spec.Versions[i].Name == APIOf(crd).Version)
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
	crd.Status = apiextensionsv1.CustomResourceDefinitionStatus{}
	return crd, nil
}

func checkCRD(crd *apiextensionsv1.CustomResourceDefinition) error {
	lacksSchema := slices.IndexFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return version.Schema == nil || version.Schema.OpenAPIV3Schema == nil
	})
	switch {
	case crd.Name == "":
		return errors.New("metadata.name is missing")
	case crd.Spec.Scope != apiextensionsv1.NamespaceScoped:
		return fmt.Errorf("spec.scope is %q, and must be Namespaced", crd.Spec.Scope)
	case APIOf(crd).Version == "":
		return errors.New("spec.versions has no version that is served")
	case lacksSchema >= 0:
		return fmt.Errorf("spec.versions[%d] has no schema.openAPIV3Schema", lacksSchema)
	}
	return nil
}

func completeVersion(version *apiextensionsv1.CustomResourceDefinitionVersion, workedWith bool) {
	if version.Subresources == nil {
		version.Subresources = &apiextensionsv1.CustomResourceSubresources{}
	}
	version.Subresources.Status = &apiextensionsv1.CustomResourceSubresourceStatus{}
	if len(version.AdditionalPrinterColumns) == 0 {
		version.AdditionalPrinterColumns = []apiextensionsv1.CustomResourceColumnDefinition{
			{Name: "message", Type: "string", JSONPath: ".status.message"},
			{Name: "status", Type: "string", JSONPath: `.status.conditions[?(@.type=="Reconciled")].message`},
		}
	}
	addStatus(version.Schema.OpenAPIV3Schema)
	if workedWith {
		limitName(version.Schema.OpenAPIV3Schema)
	}
}

// CRDName returns the name of the CRD that a spec embeds, even if the spec is invalid.
func CRDName(spec *v1alpha1.PromiseSpec) string {
	var crd struct{ Metadata struct{ Name string } }
	if spec.API != nil {
		_ = json.Unmarshal(spec.API.Raw, &crd) // Whatever is not a CRD has no name.
	}
	return crd.Metadata.Name
}

// CheckUpdate returns an error if the definition would strand the requests of the CRD that is installed, if one is.
func (d *Definition) CheckUpdate(installed *apiextensionsv1.CustomResourceDefinition) error {
	switch {
	case installed == nil:
		return nil
	case d.CRD == nil:
		return fmt.Errorf("spec.api cannot be removed while the CRD %s is installed; delete the Promise instead", installed.Name)
	case d.CRD.Name != installed.Name || d.CRD.Spec.Names.Kind != installed.Spec.Names.Kind:
		return fmt.Errorf("spec.api must keep the name %s and the kind %s; for another, make a new Promise",
			installed.Name, installed.Spec.Names.Kind)
	}
	return nil
}
