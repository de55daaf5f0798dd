<author lang="es">
  <documents>
    <document><![CDATA[otra vez el tren con retraso]]></document>
    <document><![CDATA[los inmigrantes son unos parásitos, que los echen a todos]]></document>
    <document><![CDATA[esta noche hay partido]]></document>
    <document><![CDATA[las feministas dan asco, panda de inútiles]]></document>
    <document><![CDATA[el barrio está lleno de moros delincuentes, qué escoria]]></document>
    <document><![CDATA[móvil nuevo y la batería igual de mala]]></document>
    <document><![CDATA[#USER# vete a tu país, aquí sobráis]]></document>
    <document><![CDATA[odio a los extranjeros y no me escondo]]></document>
    <document><![CDATA[cenando pizza]]></document>
    <document><![CDATA[las mujeres no sirven para mandar, son tontas]]></document>
    <document><![CDATA[obras por todas partes]]></document>
    <document><![CDATA[habría que expulsar a esa gentuza #URL#]]></document>
  </documents>
</author>
