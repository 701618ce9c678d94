// With a validator, Swagger UI would send this server's address to another host.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#reference", validatorUrl: null, deepLinking: true });
