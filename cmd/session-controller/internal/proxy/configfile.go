package proxy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"go.yaml.in/yaml/v3"
)

// configFile holds nodes, not decoded values, so that a token such as 012345 stays as written.
type configFile struct {
	Settings map[string]yaml.Node `yaml:"authproxy"`
	TopLevel map[string]yaml.Node `yaml:",inline"`
}

// readConfigFile refuses a file with no token. Its errors never quote the content.
func readConfigFile(name string) (configFile, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return configFile{}, err
	}
	file, err := decodeOnlyDocument(content)
	if err == nil {
		err = file.requireToken()
	}
	if err != nil {
		return configFile{}, fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

func decodeOnlyDocument(content []byte) (configFile, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	var file configFile
	for {
		var document configFile
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return file, nil
		case err != nil:
			return configFile{}, withoutContent(err)
		case file.isEmpty():
			file = document
		case !document.isEmpty():
			return configFile{}, errors.New("more than one YAML document: merge them")
		}
	}
}

func (f configFile) isEmpty() bool {
	return len(f.Settings)+len(f.TopLevel) == 0
}

func (f configFile) requireToken() error {
	token, err := f.values(tokenFlag)
	if err == nil && len(token) == 0 {
		return errors.New("no token: set token, at the top level or under authproxy")
	}
	return err
}

// values returns the text of a setting: nothing if it is absent or empty, and several only for a list.
func (f configFile) values(setting string) ([]string, error) {
	values, err := nodeValues(setting, f.Settings[setting])
	if err == nil && len(values) == 0 && (setting == tokenFlag || setting == cookieKeyFlag) {
		return nodeValues(setting, f.TopLevel[setting])
	}
	return values, err
}

func nodeValues(setting string, node yaml.Node) ([]string, error) {
	if setting == ignorePathsFlag {
		var list []string
		if node.Decode(&list) != nil {
			return nil, fmt.Errorf("line %d: %s must be a list of strings", node.Line, setting)
		}
		return list, nil
	}
	var text string
	if node.Decode(&text) != nil {
		return nil, fmt.Errorf("line %d: %s must be a single value", node.Line, setting)
	}
	if text == "" {
		return nil, nil
	}
	return []string{text}, nil
}

var yamlErrorLine = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?(line \d+: )`)

// withoutContent keeps only the line number of a YAML error, since the rest may quote the token.
func withoutContent(err error) error {
	var line string
	if match := yamlErrorLine.FindStringSubmatch(err.Error()); match != nil {
		line = match[1]
	}
	return errors.New(line + "not a valid YAML map: check indentation, quoting and repeated keys")
}
