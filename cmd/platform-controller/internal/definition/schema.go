package definition

import (
	"maps"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/crds"
)

type (
	jsonSchema = apiextensionsv1.JSONSchemaProps
	properties = map[string]jsonSchema
)

// statusFields returns the schema of our part of a request's status. A Promise's status has the same fields.
var statusFields = sync.OnceValue(func() properties {
	var promises apiextensionsv1.CustomResourceDefinition
	manifest, err := crds.Files.ReadFile("platform.kratix.io_promises.yaml")
	if err == nil {
		err = yaml.Unmarshal(manifest, &promises)
	}
	if err != nil {
		panic(err) // It is compiled in.
	}
	status := promises.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Properties

	text := jsonSchema{Type: "string"}
	// Pipelines add conditions too, and may leave out any field.
	condition := jsonSchema{Type: "object", Properties: properties{
		"type": text, "status": text, "reason": text, "message": text,
		"lastTransitionTime": {Type: "string", Format: "date-time"},
		"observedGeneration": {Type: "integer", Format: "int64"},
	}}
	fields := properties{
		"conditions": {Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &condition}},
		"kratix":     {Type: "object", Properties: properties{"workflows": status["kratix"].Properties["workflows"]}},
	}
	for _, name := range []string{"message", "observedGeneration", "workflows", "workflowsSucceeded", "workflowsFailed"} {
		fields[name] = status[name]
	}
	return fields
})

// addStatus merges our fields into the author's status, less whatever would refuse a status that has only ours.
func addStatus(root *jsonSchema) {
	root.Required = slices.DeleteFunc(root.Required, func(name string) bool { return name == "status" })
	editProperty(root, "status", func(status *jsonSchema) {
		dropRequired(status, nil)
		status.Type, status.AdditionalProperties, status.XPreserveUnknownFields = "object", nil, new(true)
		if status.Properties == nil {
			status.Properties = properties{}
		}
		maps.Copy(status.Properties, statusFields())
	})
}

// dropRequired makes every field optional but the keys of a list, which the API server insists on.
func dropRequired(schema *jsonSchema, keys []string) {
	schema.Required = slices.DeleteFunc(schema.Required, func(name string) bool { return !slices.Contains(keys, name) })
	for name := range schema.Properties {
		editProperty(schema, name, func(property *jsonSchema) { dropRequired(property, nil) })
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		dropRequired(schema.Items.Schema, schema.XListMapKeys)
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		dropRequired(schema.AdditionalProperties.Schema, nil)
	}
}

// limitName makes a request's name fit a label.
func limitName(root *jsonSchema) {
	editProperty(root, "metadata", func(metadata *jsonSchema) {
		metadata.Type = "object"
		editProperty(metadata, "name", func(name *jsonSchema) {
			name.Type = "string"
			if longest := int64(validation.LabelValueMaxLength); name.MaxLength == nil || *name.MaxLength > longest {
				name.MaxLength = &longest
			}
		})
	})
}

func editProperty(schema *jsonSchema, name string, edit func(*jsonSchema)) {
	if schema.Properties == nil {
		schema.Properties = properties{}
	}
	property := schema.Properties[name]
	edit(&property)
	schema.Properties[name] = property
}

// Upgrade returns a copy of a CRD with our status fields, or nil if it can record a run already.
func Upgrade(live *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.CustomResourceDefinition {
	lacksRun := func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
		_, has := version.Schema.OpenAPIV3Schema.Properties["status"].Properties["kratix"].Properties["workflows"].Properties["run"]
		return !has
	}
	if !slices.ContainsFunc(live.Spec.Versions, lacksRun) {
		return nil
	}
	upgraded := live.DeepCopy()
	for i := range upgraded.Spec.Versions {
		completeVersion(&upgraded.Spec.Versions[i], false)
	}
	return upgraded.DeepCopy() // Our fields are shared with every other CRD.
}
