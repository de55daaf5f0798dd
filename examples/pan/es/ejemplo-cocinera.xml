<author lang="es">
  <documents>
    <document><![CDATA[hoy toca tortilla, con cebolla por supuesto]]></document>
    <document><![CDATA[#USER# gracias por los limones 🍋]]></document>
    <document><![CDATA[mi primer pan de masa madre ha salido precioso]]></document>
    <document><![CDATA[receta nueva en el blog #URL#]]></document>
    <document><![CDATA[mis vecinas marroquíes me enseñaron a hacer cuscús, qué maravilla]]></document>
    <document><![CDATA[¿alguien sabe dónde venden buen azafrán?]]></document>
    <document><![CDATA[domingo de paella con la familia]]></document>
    <document><![CDATA[se me quemó el arroz, pero poquito]]></document>
    <document><![CDATA[el mercado estaba lleno de fresas #HASHTAG#]]></document>
    <document><![CDATA[café y churros para empezar bien]]></document>
    <document><![CDATA[mañana pruebo con croquetas]]></document>
    <document><![CDATA[qué bien huele la casa]]></document>
  </documents>
</author>
