const domNode = document.querySelector("[data-schema]");
// Without validatorUrl: null, Swagger UI may send the schema's address to a third party.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, validatorUrl: null });
