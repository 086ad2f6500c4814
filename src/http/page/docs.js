/** Starts Swagger UI on the service's own contract. */

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function followScheme() {
  document.documentElement.classList.toggle("dark-mode", darkScheme.matches);
}

darkScheme.addEventListener("change", followScheme);
followScheme();

/**
 * Swagger UI leaves the `$ref`s among a path's shared parameters unresolved, and then sends `{n}`
 * literally. It does resolve an operation's own, so each operation gets a copy.
 * @param {any} contract
 */
function withParametersOnOperations(contract) {
  for (const [path, { parameters = [], ...item }] of Object.entries(contract.paths)) {
    for (const operation of [item.get, item.post].filter(Boolean)) {
      operation.parameters = [...parameters, ...(operation.parameters ?? [])];
    }
    contract.paths[path] = item;
  }
  return contract;
}

/** @type {(load: (contract: object) => void) => typeof load} */
const adaptingContract = (load) => (contract) => load(withParametersOnOperations(contract));

/** @type {(options: object) => void} Defined by the bundle, which is not a module. */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

startSwaggerUi({
  dom_id: "#reference",
  url: "/openapi.json",
  plugins: [{ statePlugins: { spec: { wrapActions: { updateJsonSpec: adaptingContract } } } }],
  // Its default is a service on another host.
  validatorUrl: null,
  // Colouring a long answer, such as a trace, freezes the tab.
  syntaxHighlight: false,
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
});
