package handoff

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// irregular holds the names that existing templates have for fields, by our type and field.
var irregular = map[string]string{
	"InstanceGroupSpec.EKS":                    "EKSSpec",
	"InstanceGroupSpec.Strategy":               "AwsUpgradeStrategy",
	"Strategy.CRD":                             "CRDType",
	"EKSSpec.Configuration":                    "EKSConfiguration",
	"Configuration.ClusterName":                "EksClusterName",
	"Configuration.SecurityGroups":             "NodeSecurityGroups",
	"Configuration.SuspendProcesses":           "SuspendedProcesses",
	"Configuration.RoleName":                   "ExistingRoleName",
	"Configuration.InstanceProfileName":        "ExistingInstanceProfileName",
	"InstanceGroupStatus.NodesInstanceRoleARN": "NodesArn",
	"InstanceGroupStatus.ConfigMD5":            "ConfigHash",
}

// templateData is the group in types that have no methods for a template to call.
func templateData(group *v1alpha1.InstanceGroup) any {
	typed := *group
	typed.APIVersion, typed.Kind, typed.ManagedFields = v1alpha1.GroupVersion.String(), v1alpha1.Kind, nil
	return struct{ InstanceGroup any }{plain(reflect.ValueOf(typed))}
}

func plain(value reflect.Value) any {
	if value.Kind() == reflect.Pointer {
		return plainPointer(value)
	}
	if marshaler, ok := reflect.TypeAssert[json.Marshaler](value); ok {
		// Times and percentages read as they do in a manifest.
		text, _ := marshaler.MarshalJSON()
		return strings.Trim(strings.TrimPrefix(string(text), "null"), `"`)
	}
	switch value.Kind() {
	case reflect.Struct:
		return structOf(plainFields(value))
	case reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = plain(value.Index(i))
		}
		return items
	case reflect.String:
		return value.String()
	default:
		return value.Interface()
	}
}

// plainPointer makes a block that is not set nil, and any other value that is not set zero. Both are false to "if".
func plainPointer(pointer reflect.Value) any {
	if !pointer.IsNil() {
		return plain(pointer.Elem())
	}
	if _, scalar := reflect.TypeAssert[json.Marshaler](pointer); scalar {
		return ""
	}
	if pointer.Type().Elem().Kind() == reflect.Struct {
		return (*struct{})(nil)
	}
	return plain(reflect.Zero(pointer.Type().Elem()))
}

func plainFields(value reflect.Value) map[string]any {
	fields := map[string]any{}
	for field, content := range value.Fields() {
		data := plain(content)
		if field.Anonymous {
			maps.Copy(fields, plainFields(content))
		}
		fields[field.Name] = data
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && !strings.Contains(name, "-") {
			fields[strings.ToUpper(name[:1])+name[1:]] = data
		}
		if name, ok := irregular[value.Type().Name()+"."+field.Name]; ok {
			fields[name] = data
		}
	}
	return fields
}

// structOf makes a misspelt field an error. In a map, such as the labels, a missing key is only empty.
func structOf(fields map[string]any) any {
	var layout []reflect.StructField
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		layout = append(layout, reflect.StructField{Name: name, Type: reflect.TypeFor[any]()})
	}
	made := reflect.New(reflect.StructOf(layout)).Elem()
	for i, field := range layout {
		made.Field(i).Set(reflect.ValueOf(fields[field.Name]))
	}
	return made.Interface()
}
